import { dotnet } from "./till.js";

const program = await dotnet.withApplicationArguments("4").create();
document.querySelector("button").onclick = () => program.runMain();
