const [source, status, download, report] = ["textarea", "#status", "#download", "#report"].map((name) =>
  document.querySelector(name),
);
const worker = new Worker("worker.js", { type: "module" });

/** The worker has one request at a time, so typing never queues stale ones. */
let sent;
let isBusy = true;

function compile() {
  if (isBusy || sent === source.value) return;
  [sent, isBusy] = [source.value, true];
  worker.postMessage(sent);
}

worker.onmessage = ({ data }) => {
  if (data) {
    status.textContent = `${data.assembly ? "Compiled" : "Rejected"} by Roslyn in ${Math.round(data.milliseconds)} ms`;
    report.textContent = data.lines.join("\n");
    download.hidden = !data.assembly;
    URL.revokeObjectURL(download.href);
    if (data.assembly) download.href = URL.createObjectURL(new Blob([data.assembly]));
  }
  isBusy = false;
  compile();
};
worker.onerror = (event) => {
  status.textContent = event.message ?? "The playground is not built. Start it with: cargo xtask serve";
};
source.addEventListener("input", compile);
