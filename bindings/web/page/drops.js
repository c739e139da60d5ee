/* global showFailure */
/* exported acceptDrops, acceptChoice */

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Dropped>}
 */
async function walkEntry(entry) {
  if (entry.isFile) {
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    return {
      path: entry.name,
      file: await new Promise((done, fail) => fileEntry.file(done, fail)),
    };
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const inside = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return { path: entry.name, inside };
    inside.push(...(await Promise.all(batch.map(walkEntry))));
  }
}

/**
 * Chromium lets a page from disk read a folder only in this way, which other browsers lack.
 * @param {FileSystemFileHandle | FileSystemDirectoryHandle} handle
 * @returns {Promise<Dropped>}
 */
async function walkHandle(handle) {
  if (handle.kind === "file") return { path: handle.name, file: await handle.getFile() };
  const inside = [];
  for await (const child of handle.values()) inside.push(await walkHandle(child));
  return { path: handle.name, inside };
}

/**
 * @param {HTMLElement} target
 * @param {(dropped: Dropped[]) => void} take Gets at least one file or folder.
 */
function acceptDrops(target, take) {
  target.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    target.classList.add("is-target");
  });
  target.addEventListener("dragleave", () => target.classList.remove("is-target"));
  target.addEventListener("drop", (event) => {
    target.classList.remove("is-target");
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    if (items.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    const all = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile() ?? undefined];
      if (!entry?.isDirectory) return { path: file?.name ?? "", file };
      const handle = item.getAsFileSystemHandle?.();
      return walkEntry(entry).catch((error) => handle?.then(walkHandle) ?? Promise.reject(error));
    });
    const message = "the browser cannot read all of that folder: zip it, and drop the zip";
    Promise.all(all).then(take, () => showFailure({ message }));
  });
}

/**
 * @param {HTMLInputElement} input
 * @param {(dropped: Dropped[]) => void} take Gets at least one file or folder.
 */
function acceptChoice(input, take) {
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Choosing the same file again, after it has been edited, must count as a change.
    input.value = "";
    if (files.length === 0) return;
    if (!input.webkitdirectory) return take(files.map((file) => ({ path: file.name, file })));
    const [path] = files[0].webkitRelativePath.split("/");
    const inside = files.map((file) => ({
      path: file.webkitRelativePath.slice(path.length + 1),
      file,
    }));
    take([{ path, inside }]);
  });
}
