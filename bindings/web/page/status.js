/* global byId, make, CANCELLED, withFieldNames */
/* exported showProgress, showFailure */

/** Work that ends sooner is not worth a notice, in milliseconds. */
const NOTICE_DELAY = 300;
let noticeTimer = 0;

/** @param {string | null} progress Null takes the notice away. */
function showProgress(progress) {
  byId("progress").textContent = progress && `${progress}…`;
  if (progress) {
    noticeTimer ||= setTimeout(() => (byId("busy").hidden = false), NOTICE_DELAY);
    return;
  }
  clearTimeout(noticeTimer);
  noticeTimer = 0;
  byId("busy").hidden = true;
}

/** @param {Failure | null} failure Null takes the message away. */
function showFailure(failure) {
  if (failure === CANCELLED) return;
  const card = byId("failure");
  card.hidden = !failure;
  if (!failure) return;
  card.replaceChildren(make("h2", "headline", withFieldNames(failure.message)));
  card.insertAdjacentHTML("beforeend", failure.buttons ?? "");
  card.scrollIntoView({ block: "nearest" });
}
