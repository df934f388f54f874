// Filters a table of notes by the form above it.

const ROWS_AT_A_TIME = 100;

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

onPage((signal) => {
  for (const list of all(document, ".rb-list")) {
    const rows = all(list, "tbody > tr");
    const frame = list.querySelector(".rb-atlas");
    setUpFilter(list, rows, frame && createNoteMap(frame, rows, signal), signal);
  }
});

function setUpFilter(list, rows, noteMap, signal) {
  const [form, body, more] = [".rb-filter", "tbody", ".rb-more"].map((selector) => list.querySelector(selector));
  const [input, clear, count] = ["input", "[type=reset]", "output"].map((selector) => form.querySelector(selector));
  const menus = all(form, "select");
  const facts = rows.map((row) => ({ ...row.dataset }));
  let limit, matches, texts;

  for (const menu of menus) {
    const values = new Set(facts.map((each) => each[menu.name] ?? ""));
    menu.hidden = values.size < 2;
    values.delete("");
    menu.append(...[...values].sort(new Intl.Collator().compare).map((value) => new Option(value, value)));
  }

  function textOf(row) {
    const cells = [...row.cells].filter((cell) => !cell.hasAttribute("data-unsearched"));
    return folded([row.dataset.id, ...cells.map((cell) => cell.textContent)].join(" "));
  }

  // The other rows leave the page: merely restyling thousands takes most of a second.
  function show(count) {
    const shown = new DocumentFragment();
    body.replaceChildren();
    for (const index of matches.slice(0, count)) shown.append(rows[index]);
    body.append(shown);
    more.hidden = matches.length <= count;
    limit = count;
  }

  function apply() {
    const words = folded(input.value).split(/\s+/).filter(Boolean);
    const chosen = menus.filter((menu) => menu.value).map((menu) => [menu.name, menu.value]);
    if (words.length) texts ??= rows.map(textOf);
    matches = [...rows.keys()].filter(
      (index) =>
        chosen.every(([name, value]) => facts[index][name] === value) &&
        words.every((word) => texts[index].includes(word)),
    );
    show(ROWS_AT_A_TIME);
    const isFiltered = words.length + chosen.length > 0;
    const total = rows.length.toLocaleString("en");
    count.value = isFiltered ? `${matches.length.toLocaleString("en")} of ${total}` : `${total} in all`;
    clear.hidden = !isFiltered;
    noteMap?.highlight(isFiltered ? matches : null);
  }

  form.oninput = apply;
  form.onreset = (event) => {
    event.preventDefault();
    for (const control of [input, ...menus]) control.value = "";
    input.focus();
    apply();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!matches.length) return;
    if (noteMap) noteMap.goTo(matches[0]);
    else rows[matches[0]].querySelector("a").focus();
  };
  more.onclick = () => {
    const next = rows[matches[limit]];
    show(limit + 5 * ROWS_AT_A_TIME);
    next.querySelector("a").focus();
  };
  addEventListener("beforeprint", () => show(Infinity), { signal });
  apply();
  form.hidden = false;
  list.dataset.ready = "";
}
