// Events overlap, so at most one of those that share words has its roles marked. The margin chooses which.
export default function reading(view) {
  for (const passage of view.querySelectorAll(".passage")) markRoles(passage);
}

function markRoles(passage) {
  const pieces = [...passage.querySelectorAll("[data-at]")];
  const within = (start, end) => pieces.filter(({ dataset }) => start <= dataset.at && dataset.at < end);
  const events = [...passage.querySelectorAll("[data-roles]")].map((button) => {
    const word = Number(button.dataset.word);
    const roles = JSON.parse(button.dataset.roles).map(([start, end, name]) => ({ name, pieces: within(start, end) }));
    const [trigger] = within(word, word + 1);
    const isAsserted = !button.parentElement.matches(".unasserted");
    return { button, roles, trigger, isAsserted, pieces: new Set([trigger, ...roles.flatMap((role) => role.pieces)]) };
  });
  let shown = [];
  const apartFrom = (event) => shown.filter((other) => ![...other.pieces].some((piece) => event.pieces.has(piece)));

  function draw() {
    for (const piece of pieces) {
      piece.className = "";
      delete piece.dataset.role;
    }
    for (const event of events) {
      event.button.ariaPressed = String(shown.includes(event));
      event.trigger.classList.add("trigger");
      event.trigger.classList.toggle("doubtful", !event.isAsserted);
    }
    for (const { roles, trigger, isAsserted } of shown) {
      trigger.classList.add("shown");
      for (const { name, pieces: its } of roles.filter((role) => role.pieces.length)) {
        for (const piece of its) piece.classList.add("filler", isAsserted ? "sure" : "doubtful");
        its[0].classList.add("opens");
        its.at(-1).dataset.role = name;
      }
    }
  }

  const worth = (event) => event.roles.filter(({ name }) => !name.startsWith("ARG")).length * 2 + event.roles.length;
  for (const event of events.toSorted((a, b) => worth(b) - worth(a))) {
    if (apartFrom(event).length === shown.length) shown.push(event);
    event.button.onclick = event.trigger.onclick = () => {
      shown = [...apartFrom(event), ...(shown.includes(event) ? [] : [event])];
      draw();
    };
    for (const name of ["pointerenter", "pointerleave", "focus", "blur"]) {
      event.button.addEventListener(name, () => event.trigger.classList.toggle("pointed", /enter|focus/.test(name)));
    }
  }
  draw();
}
