// What the lessons' pages need beyond the theme.

// The other language opens at the section that was being read.
function keepPlace(link) {
  const sections = [...document.querySelectorAll("[id^=part-]")].slice(1)
  const reached = sections.findLast(section => section.getBoundingClientRect().top < innerHeight / 3)
  link.hash = reached?.id ?? ""
  link.search = location.search
}

// A table of figures that is too wide is shown a row at a time, each cell after its heading.
function stackIfTooWide(table, output) {
  const headings = [...table.querySelectorAll("th")]
  table.classList.remove("c45-stacked")
  const hasFigures = headings.some(heading => getComputedStyle(heading).textAlign == "right")
  if (!hasFigures || table.offsetWidth <= output.clientWidth) return
  table.classList.add("c45-stacked")
  for (const cell of table.querySelectorAll("td:not([colspan])"))
    cell.dataset.heading = headings[cell.cellIndex].textContent
}

// What is still too wide scrolls, and the keyboard must be able to reach it.
function fitToScreen(output) {
  for (const table of output.querySelectorAll("table:not(.dataframe)")) stackIfTooWide(table, output)
  if (output.scrollWidth > output.clientWidth) output.tabIndex = 0
  else output.removeAttribute("tabindex")
}

addEventListener("DOMContentLoaded", () => {
  for (const link of document.querySelectorAll(".c45-switch"))
    link.addEventListener("click", () => keepPlace(link))

  // Sphinx marks the words that were searched for, which would break a formula or a label apart.
  for (const part of document.querySelectorAll("math *, .c45-output *, .c45-form *"))
    part.classList.add("nohighlight")

  const watcher = new ResizeObserver(changes => {
    for (const {target} of changes) requestAnimationFrame(() => fitToScreen(target))
  })
  for (const output of document.querySelectorAll(".c45-output")) watcher.observe(output)
  addEventListener("c45-shown", ({target}) => {
    for (const output of target.querySelectorAll(".c45-output")) {
      watcher.observe(output) // it may be new
      if (!output.closest(".c45-later")) fitToScreen(output) // or else the watcher will, once it is laid out
    }
  })
  addEventListener("click", ({target}) => {
    if (target.matches(".c45-picture")) target.closest(".c45-output").classList.toggle("c45-enlarged")
  })
})
