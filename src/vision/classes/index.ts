export { type Classes, classifierFile, loadClasses, saveClasses } from './classes-file.ts';
export { Classifier } from './classifier.ts';
export { type ClassReport, teachClasses } from './teach.ts';
