// Loads Skirmish on the pages that have a calculator. It is ES5, which is all that older MediaWikis accept.
// It goes in both MediaWiki:Common.js and MediaWiki:Mobile.js, and does no harm if both run.
(function () {
  var script = document.createElement("script");
  script.type = "module";
  script.src = "https://example.org/skirmish/embed.js";
  // Where "Open in Skirmish" leads. A CDN that serves the script may show this page as source text.
  script.setAttribute("data-app", "https://example.org/skirmish/index.html");
  mw.hook("wikipage.content").add(function (content) {
    if (!script.parentNode && content.find("div.skirmish").length) {
      document.head.appendChild(script);
    }
  });
})();
