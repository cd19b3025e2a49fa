import type { Category } from "./categories";

const DISC = "M8 .5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15z";

/** Each has its own shape and sign, so that colour is never the only difference. */
const ICONS: Record<Category | "ready", { shape: string; sign: string }> = {
  errors: { shape: "M5 .7h6L15.3 5v6L11 15.3H5L.7 11V5z", sign: "m5.5 5.5 5 5m0-5-5 5" },
  gaps: { shape: "M8 0l8 8-8 8-8-8z", sign: "M8 5.2v5.6M5.2 8h5.6" },
  warnings: { shape: "M8 .5 16 15H0z", sign: "M8 6v3.5M8 12.3v.1" },
  info: { shape: DISC, sign: "M8 7.5v4M8 4.6v.1" },
  ready: { shape: DISC, sign: "m4.8 8.3 2.2 2.2 4.2-4.8" },
};

export function CategoryIcon({ category }: { category: Category | "ready" }) {
  const { shape, sign } = ICONS[category];
  return (
    <svg className={`category-icon ${category}`} viewBox="0 0 16 16" aria-hidden="true">
      <path className="shape" d={shape} />
      <path className="sign" d={sign} />
    </svg>
  );
}
