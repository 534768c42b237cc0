// The fragment of the page's address, which holds the selected file and the open folder. Each change is a step for Back.

type Part = 'file' | 'folder';

export function addressPart(name: Part): string {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? '';
}

export function setAddressPart(name: Part, value: string): void {
  const parts = { file: addressPart('file'), folder: addressPart('folder'), [name]: value };
  // An empty fragment would scroll to the top.
  location.hash = `${new URLSearchParams(Object.entries(parts).filter(([, text]) => text))}` || 'none';
}
