// Filters a table of notes by the form above it.

const ROWS_AT_A_TIME = 100;

const isSame = (first, second) => first.toLowerCase() === second.toLowerCase();

onPage((signal) => {
  // Before any row leaves the page, since it may carry the preview for other links.
  gatherPreviews();
  for (const list of all(document, ".rb-list")) {
    const rows = all(list, "tbody > tr");
    const frame = list.querySelector(".rb-atlas");
    setUpFilter(list, rows, frame && createNoteMap(frame, rows, signal), signal);
  }
});

/** Reorders the positions of rows, so that Enter goes to the note whose very title or id was typed. */
function exactTitlesFirst(indexes, rows, typed) {
  const spaced = (text) => text.trim().replace(/\s+/g, " ");
  const [wanted, roughly] = [spaced(typed), folded(spaced(typed))];
  const ranks = [[], [], [], []];
  for (const index of indexes) {
    const title = spaced(rows[index].querySelector("a").textContent);
    ranks[[title === wanted, folded(title) === roughly, rows[index].dataset.id === wanted, true].indexOf(true)].push(index);
  }
  return ranks.flat();
}

function setUpFilter(list, rows, noteMap, signal) {
  const [form, body, more] = [".rb-filter", "tbody", ".rb-more"].map((selector) => list.querySelector(selector));
  const [input, clear, count] = ["input", "[type=reset]", "output"].map((selector) => form.querySelector(selector));
  const menus = all(form, "select");
  const valuesOf = (row, menu) => row.dataset[menu.name]?.split("\n") ?? [""];
  const controls = [input, ...menus];
  let limit, matches, texts;

  for (const menu of menus) {
    // Of values that differ only in letter case, the first is shown.
    const spelled = rows.flatMap((row) => valuesOf(row, menu)).reverse();
    const values = new Map(spelled.map((value) => [value.toLowerCase(), value]));
    menu.hidden = values.size < 2;
    values.delete("");
    menu.append(...[...values.values()].sort(new Intl.Collator().compare).map((value) => new Option(value, value)));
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
    const chosen = menus.filter((menu) => menu.value);
    if (words.length) texts ??= rows.map(textOf);
    matches = [...rows.keys()].filter(
      (index) =>
        chosen.every((menu) => valuesOf(rows[index], menu).some((value) => isSame(value, menu.value))) &&
        words.every((word) => texts[index].includes(word)),
    );
    if (words.length) matches = exactTitlesFirst(matches, rows, input.value);
    show(ROWS_AT_A_TIME);
    const isFiltered = words.length + chosen.length > 0;
    const total = rows.length.toLocaleString("en");
    count.value = isFiltered ? `${matches.length.toLocaleString("en")} of ${total}` : `${total} in all`;
    clear.hidden = !isFiltered;
    noteMap?.highlight(isFiltered ? matches : null);
  }

  function change() {
    const address = new URL(location.href);
    for (const { name, value } of controls) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    apply();
    history.replaceState(history.state, "", address);
  }

  form.oninput = change;
  form.onreset = (event) => {
    event.preventDefault();
    for (const control of controls) control.value = "";
    input.focus();
    change();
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
  const asked = new URLSearchParams(location.search);
  input.value = asked.get(input.name) ?? "";
  for (const menu of menus) {
    // A value that no row has is still what was asked for, and matches nothing.
    const wanted = asked.get(menu.name) ?? "";
    const option = [...menu.options].find(({ value }) => isSame(value, wanted)) ?? menu.appendChild(new Option(wanted, wanted));
    option.selected = true;
    if (wanted) menu.hidden = false;
  }
  apply();
  form.hidden = false;
  const rowsShown = keepPlace("rows", () => Math.min(limit, rows.length), signal);
  if (rowsShown > ROWS_AT_A_TIME) show(rowsShown);
  list.dataset.ready = "";
}
