// A review's replay: one step at a time, with the tiles coloured as far as they are proved.

const COLOURS = { g: "green", y: "yellow", "-": "grey" };
const replay = document.querySelector("[data-replay]");
const steps = [...replay.querySelectorAll("[data-step]")];
const rows = [...replay.querySelectorAll(".row")];
const word = rows.pop();
const [back, next] = replay.querySelectorAll("[data-by]");
const counter = replay.querySelector("[data-say-step]");
let at = 0;

function paint(row, colours) {
  row.querySelectorAll(".tile").forEach((tile, place) => {
    const colour = COLOURS[colours[place]];
    if (colour) tile.dataset.colour = colour;
    else delete tile.dataset.colour;
  });
}

function move(by) {
  at = Math.max(0, Math.min(at + by, steps.length - 1));
  const { colours, known, rows: lit } = steps[at].dataset;
  rows.forEach((row, index) => {
    const own = colours.split(" ")[index] ?? "";
    row.classList.toggle("unplayed", !own);
    row.classList.toggle("lit", lit.split(" ").includes(`${index + 1}`));
    paint(row, own);
  });
  const letters = [...known].map((letter) => letter.replace(".", ""));
  word.querySelectorAll(".tile").forEach((tile, place) => (tile.textContent = letters[place]));
  paint(word, known.replaceAll(/[^.]/gu, "g"));
  steps.forEach((step, index) => (step.hidden = index !== at));
  [back.ariaDisabled, next.ariaDisabled] = [at === 0, at === steps.length - 1];
  counter.textContent = counter.dataset.sayStep.replace("{}", at + 1);
}

for (const button of [back, next]) button.addEventListener("click", () => move(Number(button.dataset.by)));
replay.addEventListener("keydown", ({ key }) => {
  if (/^Arrow(Left|Right)$/.test(key)) move(key === "ArrowLeft" ? -1 : 1);
});
move(0);
