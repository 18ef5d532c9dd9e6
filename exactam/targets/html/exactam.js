// Conveniences only: every answer is a native input and can be given without this script.
(() => {
  const ticksNamed = (inside, name) =>
    [...inside.closest(".xm").querySelectorAll("input[type=checkbox]")].filter((tick) => tick.name === name);
  const tickOf = (line) => ticksNamed(line, line.dataset.name).find((tick) => tick.value === line.dataset.value);

  function editOrder(button) {
    const input = button.closest(".xm-ordering").querySelector("input");
    const typed = input.value.replace(/[\s,]+$/, "");
    if (button.dataset.add !== undefined) {
      input.value = typed ? `${typed}, ${button.dataset.add}` : button.dataset.add;
    } else {
      // A name may itself hold a comma, as (1, 2) does.
      const names = [...button.parentNode.querySelectorAll("[data-add]")].map((other) => other.dataset.add);
      const last = Math.max(0, ...names.filter((name) => typed.endsWith(name)).map((name) => name.length));
      input.value = (last ? typed.slice(0, -last) : typed.replace(/[^\s,]*$/, "")).replace(/[\s,]+$/, "");
    }
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    if (target.matches(".xm-line")) tickOf(target)?.click();
    const button = target.closest(".xm-buttons button");
    if (button) editOrder(button);
  });

  document.addEventListener("change", ({ target }) => {
    if (!target.matches(".xm input[type=checkbox]")) return;
    for (const other of ticksNamed(target, target.name)) {
      if (target.checked && (other.value === "none") !== (target.value === "none")) other.checked = false;
    }
    for (const line of target.closest(".xm").querySelectorAll(".xm-line")) {
      line.classList.toggle("xm-on", tickOf(line).checked);
    }
  });

  // Enter would submit a half-filled figure and use an attempt, so it moves to the next box instead.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".xm input")) return;
    event.preventDefault();
    const fields = [...event.target.closest(".xm").querySelectorAll("input, select")];
    if (event.target.type === "text") fields[fields.indexOf(event.target) + 1]?.focus();
  });

  // What overflows must be reachable by keyboard; what fits should not cost a press of Tab.
  const watcher = new ResizeObserver((entries) => {
    requestAnimationFrame(() => {
      for (const { target } of entries) {
        const frame = target.closest(".xm-scroll");
        if (frame.scrollWidth > frame.clientWidth + 1) frame.tabIndex = 0;
        else frame.removeAttribute("tabindex");
      }
    });
  });
  function watch(root) {
    for (const element of root.querySelectorAll(".xm-scroll, .xm-scroll > *")) watcher.observe(element);
  }
  document.addEventListener("DOMContentLoaded", () => watch(document));

  // The solution that staff see comes as text, and is laid out when it is first unfolded.
  function unfold({ target }) {
    const folded = target.matches(".xm-staff") && target.querySelector("script");
    if (!folded) return;
    folded.outerHTML = folded.text;
    watch(target);
    MathJax.typesetPromise([target]);
  }
  document.addEventListener("toggle", unfold, true);
})();
