export function Brand() {
  return (
    <h1>
      <img src="./icon.svg" alt="" />
      flowvet
    </h1>
  );
}
