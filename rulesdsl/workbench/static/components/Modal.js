import { html, useLayoutEffect, useRef } from "../vendor/libraries.js";

/**
 * A form over the page, which has the focus until it is sent or closed.
 * @param {{title: string, yes: string, onSubmit: () => unknown, onClose: () => void, children: unknown}} props
 */
export function Modal({ title, yes, onSubmit, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const opened = dialog.current;
    opened?.showModal();
    return () => opened?.close();
  }, []);
  /** @param {() => unknown} handler */
  const instead = (handler) => (/** @type {Event} */ event) => {
    event.preventDefault();
    handler();
  };
  return html`
    <dialog ref=${dialog} aria-label=${title} onCancel=${instead(onClose)}>
      <form class="stack" onSubmit=${instead(onSubmit)}>
        <h2>${title}</h2>
        ${children}
        <div class="bar end">
          <button type="button" onClick=${onClose}>Cancel</button>
          <button class="primary">${yes}</button>
        </div>
      </form>
    </dialog>
  `;
}
