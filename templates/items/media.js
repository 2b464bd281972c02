// An item's recording, picture or page. Nothing is loaded before a click.

const SOUND = /\.(wav|mp3|flac|ogg|oga|opus|m4a|aac|webm)([?#]|$)/i;
const PICTURE = /\.(png|jpe?g|gif|webp|avif|bmp|svg)([?#]|$)/i;

/**
 * @param {number} item
 * @param {HTMLElement} place where the recording or the picture appears
 */
function mediaControl(item, place) {
  const address = valueIn(data, "link", item); // Python leaves it empty unless it is a file or on the web
  if (!address) return undefined;
  const isSound = SOUND.test(address);
  if (!isSound && !PICTURE.test(address)) {
    const opensApart = { target: "_blank", rel: "noopener noreferrer" };
    return element("a", { className: "media", href: address, ariaLabel: say("open"), ...opensApart }, "↗");
  }
  /** @type {HTMLElement | undefined} */
  let shown;
  const onclick = () => {
    const wasShown = shown instanceof HTMLImageElement && shown.isConnected;
    shown?.remove();
    if (wasShown) return;
    for (const playing of document.querySelectorAll("audio")) playing.pause();
    const media = isSound
      ? element("audio", { src: address, controls: true, autoplay: true })
      : element("img", { src: address, alt: valueIn(data, "id", item) });
    media.onerror = () => {
      shown = element("small", { role: "alert" }, say("cannot_load", { address }));
      media.replaceWith(shown);
    };
    place.append((shown = media));
  };
  return element("button", { className: "media", onclick, ariaLabel: say(isSound ? "play" : "show") }, isSound ? "▶" : "▣");
}
