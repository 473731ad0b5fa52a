// JupyterLab loads this as it starts, and then looks for a container of modules under the extension's name.

import { keepQuestionsFolded } from "../../../../../charts/internal/page/web/folds.js";

keepQuestionsFolded();
const containers = (/** @type {{_JUPYTERLAB?: Record<string, object>}} */ (window)._JUPYTERLAB ??= {});
containers.takeaway = { init() {} };
