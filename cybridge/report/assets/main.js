// The first view is drawn while the rest of the file is still being read.
async function start() {
  document.body.ariaBusy = "true";
  await drawFirstView();
  await wholePage;
  await Promise.all([unpackFindings(), unpackOtherViews()]);
  for (const container of document.querySelectorAll("[data-table]")) {
    const { title, columns, rows } = study.tables[container.dataset.table];
    mountTable(container, title, columns, container.dataset.table === "genes" ? genesByModule() : range(rows));
  }
  for (const figure of document.querySelectorAll("figure")) {
    figure.querySelector(".link").onclick = () => download(figure.querySelector("img").src, `${figure.id}.svg`);
  }
  startExplorer();
  await followAddresses();
  document.body.ariaBusy = null;
}

start();
