// Bytes as the text that a request to Python can carry, and back.

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("No se ha podido leer el archivo."));
    reader.readAsDataURL(blob);
  });
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8ClampedArray.from(atob(text), (c) => c.charCodeAt(0));
