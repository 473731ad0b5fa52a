// Fits to the paper what is too wide for it, which a browser would cut off after shrinking the whole page.

import { fitWidths, unfitWidths } from "./fit.js";
import { main, onPaper } from "./page.js";

onPaper(() => {
  const scrolled = scrollY;
  unfitWidths();
  main.classList.add("report-paper");
  fitWidths(1);
  return () => {
    unfitWidths();
    main.classList.remove("report-paper");
    scrollTo(0, scrolled);
  };
});
