// What the browser remembers. Where storage is forbidden or full, it lasts until the page is left.

function shelf(storage) {
  const unsaved = new Map();
  return {
    read(name) {
      try {
        return unsaved.has(name) ? unsaved.get(name) : JSON.parse(window[storage].getItem(`chronicler.${name}`));
      } catch {
        return null;
      }
    },
    write(name, value) {
      try {
        window[storage].setItem(`chronicler.${name}`, JSON.stringify(value));
      } catch {
        unsaved.set(name, value);
      }
    },
  };
}

export const lasting = shelf("localStorage");
export const thisTab = shelf("sessionStorage");
