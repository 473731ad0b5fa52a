// Package lessontest holds only tests. They run the lessons as readers do: exported,
// in JupyterLab, with "jupyter execute" and on GoNB.
package lessontest
