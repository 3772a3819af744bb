import load from "/built/raytracer.js";

const MOST_SAMPLES = 400;
const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const image = context.createImageData(canvas.width, canvas.height);

function draw(pixels, samples, rays) {
  pixels.copyTo(image.data);
  context.putImageData(image, 0, 0);
  const [module] = performance.getEntriesByName(new URL("/built/raytracer.wasm", location).href);
  const size = module ? `${Math.round(module.decodedBodySize / 1000)} KB of WebAssembly · ` : "";
  document.querySelector("#status").textContent =
    `${size}${samples} samples a pixel · ${Math.round(rays / 1e6)} million rays`;
}

const { RayTracer } = await load({ imports: { page: { draw } } });
canvas.addEventListener("pointermove", (event) => {
  if (event.buttons) RayTracer.Orbit(-event.movementX / 200, event.movementY / 200);
});
RayTracer.Render(canvas.width, canvas.height, MOST_SAMPLES);
