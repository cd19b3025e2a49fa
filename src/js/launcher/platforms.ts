// The platforms that have a native program, each in an npm package of its own.

/** `os` and `cpu` are spelled as Node and npm spell them. */
export interface Platform {
  os: string;
  cpu: string;
  libc?: string;
}

export const PLATFORMS: readonly Platform[] = [
  { os: "linux", cpu: "x64", libc: "glibc" },
  { os: "linux", cpu: "arm64", libc: "glibc" },
  { os: "darwin", cpu: "x64" },
  { os: "darwin", cpu: "arm64" },
  { os: "win32", cpu: "x64" },
];

export const nameOf = ({ os, cpu }: Platform) => `${os}-${cpu}`;

export const packageOf = (platform: Platform) => `@flowvet/cli-${nameOf(platform)}`;

export const programOf = ({ os }: Platform) => (os === "win32" ? "flowvet.exe" : "flowvet");
