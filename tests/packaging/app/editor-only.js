export * from "flowvet";
