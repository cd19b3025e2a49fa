interface Props {
  /** The fields that are folded away, or would be. */
  count: number;
  isUnfolded: boolean;
  onChange(isUnfolded: boolean): void;
}

export function FoldButton({ count, isUnfolded, onChange }: Props) {
  if (count === 0) return null;
  return (
    <button type="button" className="text-button" aria-expanded={isUnfolded} onClick={() => onChange(!isUnfolded)}>
      {isUnfolded ? "Fewer fields" : `More fields (${count})`}
    </button>
  );
}
