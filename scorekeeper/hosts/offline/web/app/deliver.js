// Hands a file to the user: by the share sheet where there is one, else as a download.

export async function deliver(file, texts) {
  if (!navigator.canShare?.({ files: [file] })) return download(file);
  // A computer's share sheet has no way to save, so there the user chooses.
  const computer = matchMedia("(pointer: fine) and (min-width: 900px)").matches;
  if (!computer) {
    const outcome = await share(file);
    // Making the file outlasted the tap that allowed a share: it takes another tap.
    if (outcome !== "NotAllowedError") return settled(outcome, file);
  }
  return offer(file, texts);
}

function share(file) {
  return navigator.share({ files: [file] }).then(
    () => "shared",
    (error) => error.name,
  );
}

function settled(outcome, file) {
  return outcome === "shared" || (outcome !== "AbortError" && download(file));
}

function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 120000);
  return true;
}

function offer(file, texts) {
  const dialog = Object.assign(document.createElement("dialog"), { id: "file-ready" });
  const add = (tag, properties) => dialog.append(Object.assign(document.createElement(tag), properties));
  dialog.ariaLabel = file.name;
  add("p", { textContent: file.name });
  return new Promise((resolve) => {
    const choices = [
      [texts.share, async () => settled(await share(file), file)],
      [texts.download, () => download(file)],
      [texts.cancel, () => false],
    ];
    for (const [textContent, choice] of choices) {
      add("button", { textContent, onclick: () => (resolve(choice()), dialog.close()) });
    }
    dialog.onclose = () => (dialog.remove(), resolve(false));
    document.body.append(dialog);
    dialog.showModal();
  });
}
