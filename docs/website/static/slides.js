// Fits each slide to the screen, and keeps the keys with the slides.

const SCALES = [2.2, 2.05, 1.9, 1.75, 1.6, 1.5, 1.4, 1.32, 1.24] // at the last, 13 px has become 16
const SHARED_SCALES = SCALES.filter(scale => scale <= 1.6) // past these, a picture has the room before text
const SHRINKS = [1, 0.9, 0.8, 0.7, 0.6]
const SHRINKS_TO_SCROLL = 0.8 // what must scroll anyway may as well be legible
const LARGEST_PICTURE = 2.8
const SIDE_BIAS = 0.2 // of a scale: for a picture beside the prose, and against a table there

function fits(body) {
  const raised = body.querySelector(".c45-raised"), title = body.previousElementSibling
  if (raised && raised.getBoundingClientRect().left < title.getBoundingClientRect().right) return false
  return !isTooTall(body) && body.scrollWidth <= body.clientWidth + 1
    && [...body.children].every(part => part.scrollWidth <= part.clientWidth + 1)
}

// Lays a slide out, and tells whether it fits. `side` is the part that stands beside the rest.
function fitsAs(body, {wraps, scale, pictureScale = scale, side, raised = false}) {
  const scaled = body.querySelector(".c45-view") ?? body // a control's buttons must stay put
  scaled.style.setProperty("--scale", scale)
  scaled.style.setProperty("--picture-scale", pictureScale)
  body.classList.toggle("c45-unwrapped", !wraps)
  for (const part of body.children) {
    part.classList.toggle("c45-side", part == side)
    part.classList.toggle("c45-raised", part == side && raised)
  }
  return fits(body)
}

// Text and pictures grow together at first. Then the pictures take the room that is left.
function largestPicture(body, layout) {
  const scale = SHARED_SCALES.find(scale => fitsAs(body, {...layout, scale}))
  let fitting = scale, tooLarge = LARGEST_PICTURE
  while (tooLarge - fitting > 0.02) {
    const pictureScale = (fitting + tooLarge) / 2
    if (fitsAs(body, {...layout, scale, pictureScale})) fitting = pictureScale
    else tooLarge = pictureScale
  }
  return fitting
}

// The layout at the largest scales that fit, with its merit; or nothing, if none fits.
function largest(body, layout) {
  if (!fitsAs(body, {...layout, scale: SCALES.at(-1)})) return null
  let pictureScale = body.querySelector(".c45-picture") ? largestPicture(body, layout) : undefined
  const scale = SCALES.find(scale => fitsAs(body, {...layout, scale, pictureScale}))
  pictureScale ??= scale
  let merit = (Math.min(scale, pictureScale) + 2 * pictureScale) / 3 // large text is no excuse for a small picture
  if (layout.side) merit += layout.side.matches(".c45-beside-part, :has(.c45-picture)") ? SIDE_BIAS : -SIDE_BIAS
  return {...layout, scale, pictureScale, merit}
}

// Nobody has cut a teacher's own table to size, so there an output shrinks before it leaves its slide.
function fit(body) {
  const outputs = body.querySelectorAll(":scope > * > .c45-output, .c45-view")
  if (!body.closest(".c45-lecture") || outputs.length > 2) return arrange(body)
  const fitsAt = shrink => {
    body.style.setProperty("--shrink", shrink)
    return arrange(body)
  }
  return SHRINKS.some(fitsAt) || fitsAt(SHRINKS_TO_SCROLL)
}

// Takes the best of one column, and of each output beside the rest. Cells wrap only if they must.
function arrange(body) {
  const given = body.querySelector(".c45-beside-part")
  const outputs = [...body.querySelectorAll(".c45-output-part")].reverse()
  const sides = given ? [given, null] : [null, ...body.children.length > 1 ? outputs : []]
  body.classList.remove("c45-too-big")
  for (const wraps of [false, true]) {
    const fitting = sides.map(side => largest(body, {wraps, side})).filter(Boolean)
    const [best] = fitting.sort((a, b) => b.merit - a.merit)
    if (best) return fitsAs(body, best)
  }
  const smallest = {wraps: true, scale: SCALES.at(-1)}
  return outputs.some(side => fitsAs(body, {...smallest, side, raised: true})) // up beside the title
    || fitsAs(body, smallest)
}

// One picture that is too big even so is scrolled, rather than shrunk past reading.
function fitOrScroll(body) {
  const isTooBig = body.classList.toggle("c45-too-big", !fit(body))
  body.toggleAttribute("data-prevent-swipe", isTooBig)
}

// What does not fit goes on to another slide with the same title.
function fitOrBreak(slide) {
  const body = slide.querySelector(".c45-body"), rest = []
  slide.classList.add("c45-measured")
  if (!fit(body)) {
    const mustGoOn = () => !fits(body) || introduces(body.lastElementChild, rest[0]) || isLoneSentence(rest)
    while (body.children.length > 1 && mustGoOn())
      rest.unshift(body.removeChild(body.lastElementChild))
    if (isTooTall(body) && canBeDivided(body.firstElementChild)) rest.unshift(cutOffEnd(body))
    fitOrScroll(body)
  }
  slide.classList.remove("c45-measured")
  if (!rest.length) return
  const next = slide.cloneNode(true), press = rest[0].dataset.fragmentIndex
  for (const part of rest) if (part.dataset.fragmentIndex == press) part.classList.remove("fragment")
  next.id += "-more"
  next.querySelector(".c45-body").replaceChildren(...rest)
  slide.after(next)
  fitOrBreak(next)
}

function isTooTall(body) {
  return body.scrollHeight > body.clientHeight + 1
}

// The element that holds an output's paragraphs and tables, inside whatever wraps them.
function contents(part) {
  return part.children.length == 1 ? contents(part.firstElementChild) : part
}

function canBeDivided(part) {
  return part.matches(".c45-output-part") && contents(part).matches("div:has(> * + *)")
}

// Takes from a slide's only output the blocks that do not fit, and returns them as another.
function cutOffEnd(body) {
  const end = body.firstElementChild.cloneNode(true)
  const kept = contents(body.firstElementChild)
  const moved = contents(end)
  moved.replaceChildren(kept.lastElementChild)
  while (kept.children.length > 1 && (isTooTall(body) || introduces(kept.lastElementChild)))
    moved.prepend(kept.lastElementChild)
  return end
}

// A notebook is narrow, so a table may have each verdict under its row. A slide is short instead.
function putVerdictsBesideRows() {
  for (const verdict of document.querySelectorAll(".c45-output td[colspan]:only-child")) {
    const ownRow = verdict.parentElement
    const figures = ownRow.previousElementSibling
    verdict.colSpan = 1
    verdict.style.cssText = figures.firstElementChild.style.cssText
    figures.style.cssText = ownRow.style.cssText
    figures.append(verdict)
    ownRow.remove()
  }
}

// A heading stays with what follows it, and so does the sentence before a solution's working.
function introduces(part, next) {
  const isHeading = part.querySelector("b, h2, h3")?.textContent == part.textContent.trim()
  return isHeading || part.matches(".c45-solution-part:not(:has(table))") && next?.querySelector("table")
}

// A solution's last sentence needs the working before it for company.
function isLoneSentence(parts) {
  return parts.length == 1 && parts[0].matches(".c45-solution-part:not(:has(table, img, pre))")
}

function keepKeys() {
  // reveal.js leaves the keys to whichever input has the focus, so a remote would move a slider.
  addEventListener("keydown", event => {
    const move = {PageDown: Reveal.next, PageUp: Reveal.prev}[event.key]
    const pressing = event.target.matches("button, summary") && event.key == " "
    if (move || pressing) event.stopPropagation()
    if (!move) return
    event.preventDefault()
    document.activeElement.blur()
    move()
  }, true)
  for (const type of ["click", "change"])
    addEventListener(type, () => {
      if (!document.activeElement.matches(":focus-visible")) document.activeElement.blur()
    })
  addEventListener("submit", () => {
    if (document.activeElement.matches("input")) document.activeElement.blur()
  })
}

// A finger that drags a slider, or selects in a box, must not also turn the slide.
function keepTouches() {
  for (const inputs of document.querySelectorAll(".c45-inputs")) inputs.toggleAttribute("data-prevent-swipe", true)
}

// The speaker's window cannot follow to another deck, and would go on showing this one's notes.
function closeNotesOnLeaving() {
  let speaker
  addEventListener("message", ({source}) => { if (source?.opener == window) speaker = source })
  addEventListener("pagehide", () => speaker?.close())
}

addEventListener("load", async () => {
  for (const form of document.querySelectorAll(".c45-control")) {
    form.elements.hidden.checked = !location.search.includes("print-pdf")
    form.dispatchEvent(new Event("input"))
  }
  for (const advice of document.querySelectorAll(".c45-advice")) advice.remove() // or it could get a slide to itself
  putVerdictsBesideRows()
  await document.fonts.load("1em Maths")
  document.querySelectorAll(".slides > section").forEach(fitOrBreak)
  addEventListener("c45-shown", ({target}) => refit(target))
  addEventListener("toggle", ({target}) => refit(target), true)
  keepKeys()
  keepTouches()
  closeNotesOnLeaving()
  for (const link of document.querySelectorAll(".c45-switch"))
    link.addEventListener("click", () => link.hash = "/" + Reveal.getCurrentSlide().id.replace(/-more.*/, ""))
  Reveal.initialize({
    width: 1280, height: 720, margin: 0, minScale: 0.1, maxScale: 10, center: false,
    hash: true, transition: "none", backgroundTransition: "none", slideNumber: "c/t", controlsTutorial: false,
    navigationMode: "linear", scrollActivationWidth: null, hideInactiveCursor: false,
    pdfSeparateFragments: false, pdfMaxPagesPerSlide: 1, plugins: [RevealNotes],
  })
})

function refit(changed) {
  const body = changed.closest(".c45-body")
  if (changed.matches(".c45-control") || !fits(body)) fitOrScroll(body)
}
