/** Moves an entry that cannot be read, such as a later version's, to a free key, and gives that key. */
export function moveIfUnreadable(key: string, isReadable: (stored: string) => boolean): string | undefined {
  const stored = localStorage.getItem(key);
  if (stored === null || isReadable(stored)) return undefined;
  let aside = `${key}.unreadable`;
  for (let number = 2; localStorage.getItem(aside) !== null; number++) aside = `${key}.unreadable.${number}`;
  localStorage.setItem(aside, stored);
  localStorage.removeItem(key);
  return aside;
}
