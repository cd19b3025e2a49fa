export function LoadFailure({ what, why, onRetry }: { what: string; why: string; onRetry: () => void }) {
  return (
    <div className="load-failure" role="alert">
      <strong>{what}</strong>
      <small>{why}</small>
      <button type="button" className="primary" onClick={onRetry}>
        Try again
      </button>
    </div>
  );
}
