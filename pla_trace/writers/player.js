(function () {
  var active = null;
  document.querySelectorAll(".player").forEach(function (player) {
    var frames = player.querySelectorAll("g[data-step]"), at = 0;
    function show(index, scroll) {
      frames[at].setAttribute("display", "none");
      at = Math.max(0, Math.min(frames.length - 1, index));
      frames[at].removeAttribute("display");
      player.querySelector(".status").textContent = frames[at].dataset.caption;
      player.querySelectorAll("tr[data-step]").forEach(function (row) {
        row.classList.toggle("current", row.dataset.step === frames[at].dataset.step);
      });
      var row = player.querySelector(".current");
      if (scroll) (row || player).scrollIntoView({ block: "nearest" });
    }
    function move(name) {
      active = move;
      show({ first: 0, back: at - 1, next: at + 1, last: frames.length - 1 }[name], true);
    }
    player.querySelectorAll("[data-move]").forEach(function (button) {
      button.addEventListener("click", function () { move(button.dataset.move); });
    });
    player.querySelector(".stage").hidden = false;
    active = active || move;
    show(0, false);
  });
  document.addEventListener("keydown", function (event) {
    var name = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
    if (event.target.closest && event.target.closest(".player")) {
      name = name || { Home: "first", End: "last" }[event.key];
    }
    if (name && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      active(name);
    }
  });
})();
