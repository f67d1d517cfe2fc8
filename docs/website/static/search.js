// Puts first the lesson that teaches what was asked for. Sphinx alone prefers any short heading,
// and finds only the very words that a page uses.

const RUNS = /\p{Script=Han}+|\P{Script=Han}+/gu
const isChinese = text => /\p{Script=Han}/u.test(text)
const splitAtSpaces = splitQuery
const runsOf = text => splitAtSpaces(text).flatMap(word => word.match(RUNS))

function wordsOf(run) {
  if (!isChinese(run)) return [run]
  return Array.from(new Intl.Segmenter("zh", {granularity: "word"}).segment(run), word => word.segment)
}

// Chinese has no spaces. A phrase that no page has as it stands is looked up word by word.
const isIndexed = run => Object.keys(Search._index.terms).some(term => term.includes(run))
splitQuery = text => runsOf(text).flatMap(run => isIndexed(run) ? run : wordsOf(run))

// The stems of English words, and Chinese characters.
function piecesOf(text) {
  const stemmer = new Stemmer()
  const runs = runsOf(text.toLowerCase()).filter(run => !stopwords.has(run))
  return runs.flatMap(run => isChinese(run) ? [...run] : stemmer.stemWord(run))
}

const query = new URLSearchParams(location.search).get("q") ?? ""
const lessonOf = page => Number(page.match(/^notebooks\/(\d+)/)?.[1])
const titleOf = page => Search._index.titles[Search._index.docnames.indexOf(page)]

// If the query is all terms of the glossary, the last lesson that it needs: it builds on the others.
function lessonOfTerms() {
  const spaced = pieces => ` ${pieces.join(" ")} `
  const terms = Object.entries(LESSON_OF_TERM).map(([term, lesson]) => [spaced(piecesOf(term)), lesson])
  let rest = spaced(piecesOf(query))
  let last = 0
  for (const [term, lesson] of terms.sort(([one], [other]) => other.length - one.length)) {
    if (!term.trim() || !rest.includes(term)) continue
    rest = rest.replace(term, " ")
    last = Math.max(last, lesson)
  }
  return rest.trim() ? 0 : last
}
const taughtIn = lessonOfTerms()

// How much of the query is in the lesson's title and its terms, from 0 to 1.
function shareNamed(page) {
  const terms = Object.keys(LESSON_OF_TERM).filter(term => LESSON_OF_TERM[term] == lessonOf(page))
  const names = piecesOf([titleOf(page), ...terms].join(" "))
  const words = runsOf(query).flatMap(wordsOf).map(piecesOf)
  const named = words.filter(word => word.every(piece => names.includes(piece)))
  if (named.every(word => word.join("").length < 2)) return 0 // lone characters are in many words
  return named.flat().length / words.flat().length
}

// A lesson need not use every name for what it teaches, such as "continuous" for "numeric".
const pagesWithWords = Search.performTermsSearch
Search.performTermsSearch = (...words) => {
  const {docnames, filenames} = Search._index
  const named = docnames.filter(page => lessonOf(page) && (lessonOf(page) == taughtIn || shareNamed(page) > 0.5))
  const results = named.map(page => [page, titleOf(page), "", null, 0, filenames[docnames.indexOf(page)], "text"])
  return [...pagesWithWords(...words), ...results]
}

Scorer.score = ([page, , anchor, , sphinxScore]) => {
  const lesson = lessonOf(page)
  if (!lesson) return sphinxScore
  let score = sphinxScore + 1 / lesson // between equals, the earlier lesson
  if (lesson == taughtIn) score += 100
  if (!anchor) score += 50 * shareNamed(page)
  return score
}
