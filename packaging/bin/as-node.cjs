// Runs first when the app's executable is Node. A child that inherited the variable and is an Electron app
// itself, such as an editor that git opens, would not start. Without it, the way to another Node is the script.
delete process.env.ELECTRON_RUN_AS_NODE;
process.execPath = require('node:path').join(__dirname, 'node');
