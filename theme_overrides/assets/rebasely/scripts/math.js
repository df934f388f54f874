// Typesets formulas. Without this, or where one has a mistake, its TeX shows.

onPage(async () => {
  const formulas = all(document, ".rb-math");
  if (!formulas.length) return;
  const { address, integrity } = LIBRARIES["temml-styles"];
  const styles = element("link", { rel: "stylesheet", href: new URL(address, SITE) });
  formulas[0].closest(".rb-page, .rb-embed").append(integrity ? setAttributes(styles, { integrity, crossorigin: "anonymous" }) : styles);
  const [{ temml }, { DOMPurify }] = await Promise.all(["temml-script", "dompurify"].map(loadLibrary));
  const purifier = DOMPurify(window);
  for (const formula of formulas) {
    const settings = { displayMode: formula.matches(".rb-math--display"), throwOnError: true, maxSize: [20, 200] };
    try {
      const markup = temml.renderToString(formula.textContent, settings);
      const allowed = { USE_PROFILES: { mathMl: true }, ADD_TAGS: ["span"], ADD_ATTR: ["class", "style"], FORBID_ATTR: ["href", "id"] };
      formula.replaceChildren(purifier.sanitize(markup, { ...allowed, RETURN_DOM_FRAGMENT: true }));
      if (formula.scrollWidth > formula.clientWidth + 1 && settings.displayMode) formula.tabIndex = 0;
    } catch (error) {
      formula.title = error.message;
    }
  }
});
