// Makes a sheet's empty cells into boxes, keeps what is typed, and saves it as a CSV.
const controls = document.querySelector("[data-sheet]");
const advice = document.querySelector(".screen div");
const status = document.querySelector("[role=status]");
const sheet = JSON.parse(controls.dataset.sheet);
const boxes = [...document.querySelectorAll(".blank td:empty")].map(makeBox);
let storageWorks = true;

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function makeBox(cell, place) {
  const name = sheet.boxes[place];
  let box = element("input", { inputMode: "decimal" });
  if (name in sheet.options) {
    box = element("select");
    box.append(...["", ...sheet.options[name]].map((option) => new Option(option)));
  } else if (sheet.words.includes(name)) {
    box = element(name === "why" ? "textarea" : "input");
  }
  Object.assign(box, { name, ariaLabel: sheet.labels[place], autocomplete: "off" });
  box.oninput = () => keep(name, box.value);
  cell.onclick = () => box.focus();
  return cell.appendChild(box);
}

function isUnreadable(box) {
  return box.inputMode === "decimal" && box.value.trim() !== "" && readNumber(box.value) === null;
}

// A gain is asked for twice, so two boxes can share a name.
function show(name, text) {
  for (const box of boxes.filter((box) => box.name === name)) {
    if (box.value !== text) box.value = text;
    box.ariaInvalid = isUnreadable(box);
    if (isUnreadable(box)) box.parentNode.dataset.fault = sheet.unreadable;
    else delete box.parentNode.dataset.fault;
  }
}

// After one failure, what is stored may be older than what is typed.
function withStorage(name, action) {
  try {
    if (storageWorks) action(`c45teach ${sheet.row.table} ${name}`);
  } catch {
    storageWorks = false;
    advice.textContent = sheet.unkept;
  }
}

function keep(name, text) {
  show(name, text);
  status.textContent = "";
  withStorage(name, (key) => (text ? localStorage.setItem(key, text) : localStorage.removeItem(key)));
}

// The storage is shared by every tab in which the sheet is open.
function restore() {
  for (const { name } of boxes) withStorage(name, (key) => show(name, localStorage.getItem(key) ?? ""));
}

// The apostrophe stops a spreadsheet from running the cell as a formula.
function quoted(text) {
  const safe = text.trim().replace(/\s*\n\s*/g, " ").replace(/^[=+@-]/, "'$&");
  return `"${safe.replaceAll('"', '""')}"`;
}

function save() {
  restore();
  const row = { ...sheet.row, ...Object.fromEntries(boxes.map((box) => [box.name, box.value])) };
  const lines = [Object.keys(row), Object.values(row)].map((line) => `${line.map(quoted)}\r\n`);
  const url = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  element("a", { href: url, download: sheet.file }).click();
  const empty = sheet.needed.filter((name) => !row[name].trim());
  const unreadable = new Set(boxes.filter(isUnreadable).map((box) => box.name));
  // A page is not told whether its download was allowed.
  const blanks = { file: sheet.file, n: empty.length, m: unreadable.size };
  status.textContent = sheet.saved.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
  status.scrollIntoView({ block: "nearest" });
}

function clear() {
  if (confirm(sheet.confirm)) for (const { name } of boxes) keep(name, "");
}

advice.textContent = sheet.how;
controls.append(
  element("button", { textContent: sheet.save, onclick: save }),
  element("button", { textContent: sheet.clear, onclick: clear }),
);
addEventListener("storage", restore);
restore();
