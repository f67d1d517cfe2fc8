// Runs Python away from the page, which so never freezes, and can stop it by ending this worker.

const here = name => new URL(`python/${name}`, import.meta.url).href
const plainFetch = fetch

async function fetchWhole(address, options) {
  const response = await plainFetch(address, options)
  if (!response.ok) throw new Error(`${response.status} ${address}`)
  return response
}

// Pyodide fetches its own files, so their bytes can be counted only by standing in for fetch.
function reportProgress(total, fail) {
  let loaded = 0
  async function count(response) {
    const reader = response.body.getReader()
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      loaded += read.value.length
      postMessage({progress: loaded / total})
    }
  }
  self.fetch = async address => {
    const response = await fetchWhole(address).catch(fail)
    count(response.clone()).catch(fail)
    // A browser refuses WebAssembly that a server has labelled as something else.
    return new Response(response.body, {headers: {"Content-Type": "application/wasm"}})
  }
}

async function start(fail) {
  const manifest = await (await fetchWhole(here("manifest.json"), {cache: "no-cache"})).json()
  const part = name => here(manifest.parts + name)
  reportProgress(manifest.bytes, fail)

  async function startPyodide() {
    const [loader, module] = await Promise.all([import(part("pyodide.js")), import(part("pyodide.asm.js"))])
    return loader.loadPyodide({indexURL: part(""), createPyodideModule: module.default})
  }
  const download = async address => (await fetch(address)).arrayBuffer()
  const [pyodide, graphviz, ...archives] = await Promise.all([
    startPyodide(),
    import(part("viz.js")).then(viz => viz.instance()),
    download(part("libraries.zip")),
    download(here(manifest.package)),
  ])
  for (const archive of archives) pyodide.unpackArchive(archive, "zip")
  const svgOf = source => graphviz.renderString(source, {format: "svg"})
  const stillGoing = () => postMessage({stillGoing: true})
  return pyodide.pyimport("docs.website.solver.browser.serving").serve(svgOf, stillGoing)
}

// Pyodide only logs a failed download, and then waits for ever.
function fail(error) {
  postMessage({failure: String(error)})
  throw error
}

start(fail).then(answer => {
  onmessage = ({data: {message, isAwaited}}) => {
    try {
      const reply = answer(message)
      if (isAwaited) postMessage({reply})
    } catch (error) {
      // Python cannot go on from a fatal error. Any other recurs if the reply is ever asked for.
      if (isAwaited || error.pyodide_fatal_error) postMessage({failure: String(error)})
    }
  }
  postMessage({ready: true})
}, error => postMessage({failure: String(error)}))
