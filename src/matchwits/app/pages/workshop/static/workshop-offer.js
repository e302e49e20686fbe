// Whether this copy of the page can start Python. `matchwits serve --pyodide` sends its own answer.

export default document.documentElement.dataset.transport === "pyodide";
