const card = document.getElementById("card");
const tables = new WeakMap();
let shown = null;

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function hide() {
  shown?.removeAttribute("aria-describedby");
  shown = null;
  card.hidden = true;
}

function show(word) {
  hide();
  if (!word) return;
  const article = word.closest("article");
  if (!tables.has(article)) tables.set(article, JSON.parse(article.lastElementChild.textContent));
  card.replaceChildren(...word.dataset.senses.split(" ").map((pair) => {
    const [number, percent] = pair.split(":");
    const [title, definition, details] = tables.get(article)[number];
    const row = element("div", "");
    row.append(element("b", `${title} ${percent}%`), " ", definition, element("small", details));
    return row;
  }));
  shown = word;
  word.setAttribute("aria-describedby", "card");
  card.hidden = false;
  const box = word.getBoundingClientRect();
  const room = document.documentElement.clientWidth - card.offsetWidth - 8;
  const above = box.bottom + card.offsetHeight > innerHeight && box.top > card.offsetHeight;
  card.style.left = `${scrollX + Math.max(8, Math.min(box.left, room))}px`;
  card.style.top = `${scrollY + (above ? box.top - card.offsetHeight - 4 : box.bottom + 4)}px`;
}

for (const type of ["mouseover", "focusin", "click"]) {
  document.addEventListener(type, (event) => show(event.target.closest("[data-senses]")));
}
document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
