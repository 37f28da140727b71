// Loads Skirmish on the pages that have a calculator. It is ES5, which is all that older MediaWikis accept.
(function () {
  var script = document.createElement("script");
  script.type = "module";
  script.src = "https://example.org/skirmish/embed.js";
  mw.hook("wikipage.content").add(function (content) {
    if (!script.parentNode && content.find("div.skirmish").length) {
      document.head.appendChild(script);
    }
  });
})();
