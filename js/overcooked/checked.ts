export { kitchenDesires } from "./desires.js";
export {
  type Counterfactual,
  type KitchenEdit,
  type TestedWhyNot,
  type TestWhyNotOptions,
  testWhyNot,
} from "./test-why-not.js";
