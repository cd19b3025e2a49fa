import type { Texts } from "./messages";

/** A made-up shop's report, with sentences of every status. */
export const EXAMPLE: Texts = {
  narrative: `Orders rose 38%, from 200 to 276. Delivery time fell sharply. Ad spend is strongly correlated with orders.

Refunds are closely tied to delivery time. The new menu was a hit with regulars. Refunds declined to 9. Consider adding a second courier.
`,
  findings: `{
  "temporal": { "period": { "length": 24, "unit": "week" } },
  "series": [
    { "name": "orders", "values": [
      200, 208, 203, 213, 222, 221, 234, 216,
      228, 224, 227, 236, 243, 248, 252, 271,
      262, 243, 263, 259, 263, 283, 273, 276
    ] },
    { "name": "ad_spend", "unit": "$", "values": [
      330, 320, 300, 350, 320, 350, 380, 330,
      340, 360, 340, 360, 360, 420, 390, 470,
      430, 380, 440, 420, 430, 440, 450, 470
    ] },
    { "name": "delivery_time", "unit": "min", "values": [
      38, 38, 36, 37, 37, 38, 37, 38,
      41, 37, 37, 38, 40, 37, 40, 36,
      36, 38, 37, 37, 39, 39, 38, 39
    ] },
    { "name": "refunds", "values": [
      15, 15, 15, 14, 15, 11, 12, 10,
      13, 12, 13, 11, 9, 12, 10, 9,
      10, 11, 10, 10, 8, 11, 9, 9
    ] }
  ]
}
`,
};
