// Conveniences only: every page works without them. Nothing is stored in the browser.

const element = id => document.getElementById(id);
const send = (address, form, options) =>
  fetch(address, { method: "POST", body: new URLSearchParams(new FormData(form)), ...options });

// The second half of a double click may land on the next page.
addEventListener("click", event => {
  if (event.detail > 1 && event.target.closest("button, a")) event.preventDefault();
}, true);

// A page that Back brings out of the browser's memory would show outdated answers.
addEventListener("pageshow", event => event.persisted && location.reload());

addEventListener("beforeprint", () => element("details")?.setAttribute("open", ""));

const patient = element("patient");
patient?.addEventListener("change", () => send("patient", patient, { keepalive: true, redirect: "manual" }));
patient?.addEventListener("input", () => {
  document.querySelectorAll(".running p").forEach((line, place) => {
    const field = element(["label", "note"][place]);
    line.textContent = field.value && field.dataset.line + field.value;
  });
});

// Alerts follow a form of findings as it is filled in. Only the latest reply counts.
let latest, pause;
async function showAlerts() {
  const request = (latest = send("alerts", element("known")));
  const reply = await request;
  const alerts = await reply.text();
  if (reply.ok && request === latest) element("urgent").innerHTML = alerts;
}
element("known")?.addEventListener("input", event => {
  if (!event.target.name.startsWith("known:")) return;
  clearTimeout(pause);
  pause = setTimeout(showAlerts, event.target.type === "text" ? 400 : 0);
});

element("tell")?.addEventListener("keydown", event => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (!event.repeat) event.target.form.requestSubmit();
});

// Each typed word must begin some word of a finding, with or without accents.
const wordsOf = text =>
  text.toLowerCase().replaceAll("đ", "d").normalize("NFD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
const finder = element("finder");
if (finder) {
  finder.parentElement.hidden = false;
  finder.addEventListener("keydown", event => event.key === "Enter" && event.preventDefault());
  finder.addEventListener("input", () => {
    const wanted = wordsOf(finder.value);
    for (const row of element("searched").children) {
      const words = wordsOf(row.dataset.words);
      row.hidden = !wanted.every(start => words.some(word => word.startsWith(start)));
    }
  });
}
