document.querySelectorAll(".form").forEach(function (form) {
  var body = form.querySelector("tbody"), key = "pla-trace:" + form.dataset.key;
  var columns = form.dataset.columns.split(","), headings = form.dataset.headings.split(",");
  function values() {
    return Array.from(body.rows, function (row) {
      return Array.from(row.cells, function (cell) {
        var input = cell.querySelector("input");
        return (input ? input.value : cell.textContent).trim();
      });
    });
  }
  function addRow() {
    var row = body.rows[body.rows.length - 1].cloneNode(true), step = body.rows.length + 1;
    row.cells[0].textContent = step;
    Array.from(row.cells).slice(1).forEach(function (cell, index) {
      var input = document.createElement("input");
      input.setAttribute("aria-label", columns[index + 1] + ", step " + step);
      cell.replaceChildren(input);
    });
    body.appendChild(row);
  }
  function csvCell(text) {
    // A spreadsheet must not run what was typed, but a negative number has to stay a number.
    if (/^[=+@-]/.test(text) && !/^[+-][\d\s.,\/eE+-]*$/.test(text)) text = "'" + text;
    return /[",]/.test(text) ? '"' + text.replace(/"/g, '""') + '"' : text;
  }
  function save() {
    var lines = values().map(function (row) {
      return headings.map(function (name) { return csvCell(row[columns.indexOf(name)] || ""); }).join(",");
    });
    // The file says whose it is, whatever it comes to be called.
    var owner = form.dataset.owner ? ["Answers of student: " + form.dataset.owner] : [];
    var text = owner.concat(form.dataset.headings, lines).join("\n") + "\n";
    var link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    link.download = form.dataset.file;
    link.click();
  }
  // A browser may forbid storage; the sheet still works, but forgets on a reload.
  try {
    JSON.parse(localStorage.getItem(key) || "[]").forEach(function (row, index) {
      if (index >= body.rows.length) addRow();
      row.forEach(function (text, column) {
        var input = body.rows[index].cells[column].querySelector("input");
        if (input) input.value = text;
      });
    });
  } catch (error) {}
  form.addEventListener("input", function () {
    try { localStorage.setItem(key, JSON.stringify(values())); } catch (error) {}
  });
  form.addEventListener("click", function (event) {
    var act = { more: addRow, save: save }[event.target.dataset.act];
    if (act) act();
  });
  form.querySelector(".controls").hidden = false;
});
