// Filters a table of notes by the form above it.

const ROWS_AT_A_TIME = 100;

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

onPage((signal) => {
  for (const list of all(document, ".rb-list")) {
    const rows = all(list, "tbody > tr");
    const atlas = list.querySelector(".rb-atlas");
    setUpFilter(list, rows, atlas ? createAtlas(atlas, rows, signal) : null);
  }
});

function setUpFilter(list, rows, atlas) {
  const [form, more] = [".rb-filter", ".rb-more"].map((selector) => list.querySelector(selector));
  const [input, clear, count] = ["input", "[type=reset]", "output"].map((selector) => form.querySelector(selector));
  const menus = all(form, "select");
  const facts = rows.map((row) => ({ ...row.dataset }));
  let limit = ROWS_AT_A_TIME;
  let matches, texts;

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

  function apply() {
    const words = folded(input.value).split(/\s+/).filter(Boolean);
    const chosen = menus.filter((menu) => menu.value).map((menu) => [menu.name, menu.value]);
    if (words.length) texts ??= rows.map(textOf);
    matches = [];
    rows.forEach((row, index) => {
      const isMatch =
        chosen.every(([name, value]) => facts[index][name] === value) &&
        words.every((word) => texts[index].includes(word));
      if (isMatch) matches.push(index);
      row.toggleAttribute("hidden", !isMatch);
      if (isMatch) row.classList.toggle("rb-beyond", matches.length > limit);
    });
    const isFiltered = words.length + chosen.length > 0;
    const total = rows.length.toLocaleString("en");
    count.value = isFiltered ? `${matches.length.toLocaleString("en")} of ${total}` : `${total} in all`;
    clear.hidden = !isFiltered;
    more.hidden = matches.length <= limit;
    atlas?.highlight(isFiltered ? matches : null);
  }

  form.oninput = () => {
    limit = ROWS_AT_A_TIME;
    apply();
  };
  form.onreset = (event) => {
    event.preventDefault();
    for (const control of [input, ...menus]) control.value = "";
    input.focus();
    form.oninput();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!matches.length) return;
    if (atlas) atlas.goTo(matches[0]);
    else rows[matches[0]].querySelector("a").focus();
  };
  more.onclick = () => {
    const next = rows[matches[limit]];
    limit += 5 * ROWS_AT_A_TIME;
    apply();
    next.querySelector("a").focus();
  };
  apply();
  form.hidden = false;
  list.dataset.ready = "";
}
