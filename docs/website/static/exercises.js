// Looks up the package's reply to an answer. The package also supplies readNumber, with each form.

// `given` is the place of an option, or a typed number. A blank has no reply.
function replyTo(given, box) {
  if (!/[^.\s]/.test(given)) return null
  if (box.options) return box.replies[given]
  const number = readNumber(given, box.kind)
  if (number == null) return box.unreadable
  const band = box.bands.find(([low, high]) => low <= number && number <= high)
  return band ? band[2] : box.otherwise
}

function wakeExercise(form) {
  const {boxes, verdicts, blank} = JSON.parse(form.querySelector("script").textContent)
  const fields = [...form.querySelectorAll("input, select")]
  const line = form.querySelector(".c45-reply")

  // A slide would take the arrow keys, which choose from the list.
  for (const list of form.querySelectorAll("select"))
    list.addEventListener("keydown", event => event.stopPropagation())

  form.addEventListener("submit", event => {
    event.preventDefault()
    const given = fields.length ? fields.map(field => field.value) : [event.submitter.value]
    const replies = given.map((text, i) => replyTo(text, boxes[i]))
    fields.forEach((field, i) => {
      const correct = replies[i]?.correct
      field.ariaInvalid = correct == null ? null : !correct
    })
    if (!fields.length)
      for (const button of form.querySelectorAll("button")) button.ariaPressed = button == event.submitter

    const answered = replies.filter(Boolean)
    const first = replies.findIndex(reply => reply && !reply.correct)
    const shown = replies[first] ?? answered[0]
    const verdict = document.createElement("b")
    verdict.textContent = shown ? verdicts[shown.correct] : blank
    line.replaceChildren(verdict)
    if (first >= 0 && answered.length > 1) line.append(" ", boxes[first].pointers[shown.correct])
    if (first >= 0) line.append(" ", shown.text)

    const stuck = boxes[first] ?? boxes[replies.indexOf(null)] ?? boxes.at(-1)
    form.querySelector(".c45-hint").textContent = stuck.hint
    form.dispatchEvent(new Event("c45-shown", {bubbles: true}))
  })
}

addEventListener("DOMContentLoaded", () => document.querySelectorAll(".c45-exercise").forEach(wakeExercise))
