// What every report does in the browser. The bar has its buttons in this order.

import "./contents.js";
import "./maths.js";
import "./sitting.js";
import "./more.js";
import "./pause.js";
import "./present.js";
import "./print.js";
