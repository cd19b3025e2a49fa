import { useFlowvet } from "flowvet/react";
import { createElement } from "react";
import { renderToString } from "react-dom/server";

const Flow = () => String(useFlowvet([], []).report);

console.log(renderToString(createElement(Flow)));
