// Lesson 13's code boxes. The package checks the code, in the worker.

const PATIENCE = 10  // seconds; the words for `stuck` give the same number
const INDENT = "    "
const taskForms = [...document.querySelectorAll(".c45-task")]
const codeBox = form => form.querySelector("textarea")

function wakeTask(form, place) {
  const box = codeBox(form)
  const problem = form.querySelector(".c45-problem")
  const result = form.querySelector(".c45-result")
  const key = `c45teach.task.1.${form.dataset.task}`  // docs/solver.md describes it
  const grow = () => box.rows = Math.max(4, box.value.split("\n").length + 1)
  let isLeaving = false
  let awaited = null  // stands where the reply will go. If it has been removed, the code has changed.

  function restore() {
    try {
      box.value = localStorage.getItem(key) || box.defaultValue
    } catch {}  // keep() says so, once there is something to lose
    grow()
  }

  function keep() {
    grow()
    try {
      localStorage.setItem(key, box.value)
      problem.textContent = ""
    } catch {
      problem.textContent = python.words.notKept
    }
  }

  // The later boxes are run after this one, and may use it.
  function forgetReplies() {
    for (const each of taskForms.slice(place)) each.querySelector(".c45-result").replaceChildren()
  }

  function insert(event, text) {
    event.preventDefault()
    document.execCommand("insertText", false, text)  // which, unlike setRangeText, can be undone
  }

  function onKey(event) {
    const line = box.value.slice(0, box.selectionStart).split("\n").at(-1)
    const selection = box.value.slice(box.selectionStart, box.selectionEnd)
    if (event.isComposing) return
    if (event.key == "Enter" && (event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault()
      form.requestSubmit()
    } else if (event.key == "Enter") {
      const deeper = line.trimEnd().endsWith(":") ? INDENT : ""
      insert(event, "\n" + line.match(/^\s*/)[0] + deeper)
    } else if (event.key == "Tab" && !event.shiftKey && !isLeaving) {
      insert(event, INDENT + selection.replace(/\n(?=.)/g, "\n" + INDENT))
    }
    isLeaving = event.key == "Escape"
  }

  async function check(event) {
    event.preventDefault()
    if (awaited?.isConnected) return
    const marker = awaited = element("span")
    result.replaceChildren(marker)
    const boxes = taskForms.slice(0, place + 1).map(each => [each.dataset.task, codeBox(each).value])
    const reply = await python.ask("check_task", {setup: jsonIn("c45-setup"), boxes}, PATIENCE)
    if (!marker.isConnected) return
    if (reply.error) result.replaceChildren(element("p", {className: "c45-problem"}, reply.error))
    else showParts(result, reply.parts)
  }

  restore()
  addEventListener("storage", event => {  // from another tab
    if (event.key != key) return
    restore()
    forgetReplies()
  })
  box.addEventListener("focus", () => isLeaving = true)  // so that Tab can pass through the page
  box.addEventListener("click", () => isLeaving = false)
  box.addEventListener("input", keep)
  box.addEventListener("input", forgetReplies)
  box.addEventListener("input", () => python.start(), {once: true})
  box.addEventListener("keydown", onKey)
  form.addEventListener("submit", check)
}

taskForms.forEach(wakeTask)
