// Plays each recorded loss on its canvas. See film.rs for the frames.
const CELL = 22;

function attach(details) {
  const film = JSON.parse(details.dataset.film);
  const [canvas, slider, button, clock] = ["canvas", "input", "button", "output"].map((tag) => details.querySelector(tag));
  const sides = film.frames[0].length;
  const pen = canvas.getContext("2d");
  let timer = null;
  canvas.width = ((film.width + 1) * sides - 1) * CELL;
  canvas.height = (film.height + 1) * CELL;
  slider.max = film.frames.length - 1;

  function drawSide(side, at) {
    const cells = [];
    for (const frame of film.frames.slice(0, at + 1)) {
      for (const [, index, letter] of frame[side][4].matchAll(/(\d+)(\D)/g)) cells[index] = letter;
    }
    const left = side * (film.width + 1) * CELL;
    const box = (x, y, size) => [left + x * CELL + 1, canvas.height - (y + size) * CELL + 1, size * CELL - 2, size * CELL - 2];
    pen.fillStyle = "#241f31";
    pen.fillRect(left, 0, film.width * CELL, canvas.height);
    cells.forEach((letter, index) => {
      if (letter === ".") return;
      pen.globalAlpha = letter === letter.toUpperCase() ? 1 : 0.5;
      pen.fillStyle = film.colors[letter.toUpperCase()] ?? "#9a9aa5";
      pen.fillRect(...box(index % film.width, Math.floor(index / film.width), 1));
    });
    const [score, x, y, size] = film.frames[at][side];
    Object.assign(pen, { globalAlpha: 1, fillStyle: "#fff", strokeStyle: "#fff", lineWidth: 2, font: "14px sans-serif" });
    if (size > 0) pen.strokeRect(...box(x, y, size));
    pen.fillText(score, left + 4, CELL - 6);
  }

  function draw() {
    const at = Number(slider.value);
    for (let side = 0; side < sides; side++) drawSide(side, at);
    clock.textContent = `${(at / film.rate).toFixed(0)} s`;
  }

  function setPlaying(playing) {
    clearInterval(timer);
    if (playing && slider.value === slider.max) slider.value = 0;
    timer = playing ? setInterval(advance, 500 / film.rate) : null;
    button.textContent = playing ? "Pause" : "Play at 2×";
  }

  function advance() {
    slider.stepUp();
    draw();
    if (slider.value === slider.max || !details.open) setPlaying(false);
  }

  button.onclick = () => setPlaying(timer === null);
  slider.oninput = draw;
  draw();
}

for (const details of document.querySelectorAll("details[data-film]")) {
  details.addEventListener("toggle", () => attach(details), { once: true });
}
