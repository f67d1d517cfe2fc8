// A page's side of the worker: it starts Python when first asked, shows progress, and can stop it.

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties)
  made.append(...children)
  return made
}

const jsonIn = id => JSON.parse(document.getElementById(id).textContent)

// Puts the package's HTML into `place`, some at a time. The package has escaped a table's text.
// Gives whether it is all there, and has not been replaced meanwhile.
async function showParts(place, parts) {
  const PARTS_AT_ONCE = 8
  const LONGEST_TURN = 50  // milliseconds, after which the page gets to answer the reader
  const holder = element("div")
  place.replaceChildren(holder)
  place.ariaBusy = true
  let turnBegan = performance.now()
  for (let start = 0; start < parts.length && holder.isConnected; start += PARTS_AT_ONCE) {
    const outputs = parts.slice(start, start + PARTS_AT_ONCE)
      .map(html => element("div", {className: "c45-output", innerHTML: html}))
    const batch = holder.appendChild(element("div", {}, ...outputs))
    if (start) batch.className = "c45-later"
    batch.style.setProperty("--parts", outputs.length)
    batch.dispatchEvent(new Event("c45-shown", {bubbles: true}))
    if (performance.now() - turnBegan < LONGEST_TURN) continue
    await new Promise(resolve => setTimeout(resolve))
    turnBegan = performance.now()
  }
  if (holder.isConnected || !place.querySelector(".c45-output")) place.ariaBusy = false
  return holder.isConnected
}

class Python {
  static workerAddress = document.currentScript.src.replace("python.js", "worker.js")
  static given = jsonIn("c45-python")
  words = Python.given.words
  unavailable = location.protocol == "file:" ? `${this.words.notServed} ${this.words.howToServe}` : ""
  #worker = null
  #isReady = false
  #queue = []  // the first is being answered, once Python is ready
  #timer
  #status = element("span", {role: "status"})
  #progress = element("progress")
  #bar = element("div", {className: "c45-progress c45-inputs", hidden: true})

  constructor() {
    const stop = () => this.#end(this.words.stopped)
    const button = element("button", {onclick: stop}, `${this.words.stop} (Esc)`)
    this.#bar.append(this.#status, this.#progress, button)
    document.body.append(this.#bar)
    addEventListener("keydown", event => {
      if (event.key == "Escape" && !event.isComposing && this.#queue.length) stop()
    })
  }

  start() {
    if (this.#worker || this.unavailable) return
    this.#worker = new Worker(Python.workerAddress, {type: "module"})
    this.#worker.onmessage = ({data}) => this.#receive(data)
    this.#worker.onerror = event => this.#refused(event)
    this.#showProgress(0)
  }

  // A browser does not say why it refuses a worker, so the server is asked what it sent.
  async #refused({target: worker, message}) {
    const sent = await fetch(Python.workerAddress, {method: "HEAD", cache: "no-store"}).catch(() => null)
    if (worker != this.#worker) return
    const isWrongType = sent?.ok && !/(java|ecma)script/i.test(sent.headers.get("Content-Type"))
    if (isWrongType) this.#end(`${this.words.wrongType} ${this.words.howToServe}`)
    else this.#receive({failure: message ?? "worker.js"})
  }

  // Gives the reply, which is {error} if the package or the page has a complaint. A request that
  // has `patience` is stopped after that many seconds with no sign of life.
  ask(name, given, patience) {
    if (this.unavailable) return Promise.resolve({error: this.unavailable})
    const message = Python.#message(name, given)
    return new Promise(resolve => {
      this.#queue.push({message, patience, resolve})
      this.start()
      if (this.#isReady && this.#queue.length == 1) this.#next()
    })
  }

  // Unless requests are waiting, has Python go on to work that it will remember, and that may soon be wanted.
  prepare(name, given) {
    if (this.#isReady && this.#queue.length <= 1) this.#worker.postMessage({message: Python.#message(name, given)})
  }

  static #message(name, given) {
    return JSON.stringify([Python.given.language, name, given])
  }

  #receive(data) {
    if ("progress" in data) this.#showProgress(data.progress)
    if (data.stillGoing) this.#watch()
    if (data.failure) {
      console.error(data.failure)
      this.#end(this.#isReady ? this.words.crashed : this.words.notLoaded)
    }
    if (data.reply) this.#queue.shift().resolve(JSON.parse(data.reply))
    if (data.ready || data.reply) {
      this.#isReady = true
      this.#next()
    }
  }

  #next() {
    this.#watch()
    this.#bar.hidden = !this.#queue.length
    if (!this.#queue.length) return
    this.#status.textContent = this.words.working
    this.#progress.removeAttribute("value")
    this.#worker.postMessage({message: this.#queue[0].message, isAwaited: true})
  }

  #watch() {
    clearTimeout(this.#timer)
    const seconds = this.#queue[0]?.patience
    if (seconds) this.#timer = setTimeout(() => this.#end(this.words.stuck, 1), 1000 * seconds)
  }

  #showProgress(share) {
    const words = share < 1 ? this.words.loading : this.words.starting
    if (this.#status.textContent != words) this.#status.textContent = words
    this.#bar.hidden = false
    this.#progress.value = share
    if (share >= 1) this.#progress.removeAttribute("value")
  }

  // The first `count` requests get the error, and any others a new Python.
  #end(error, count = Infinity) {
    clearTimeout(this.#timer)
    this.#worker.onmessage = null
    this.#worker.terminate()
    this.#worker = null
    this.#isReady = false
    this.#bar.hidden = true
    for (const {resolve} of this.#queue.splice(0, count)) resolve({error, canRetry: true})
    if (this.#queue.length) this.start()
  }
}

const python = new Python()
