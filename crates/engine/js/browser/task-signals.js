// The signals that abort a posted task or change its priority.
// https://wicg.github.io/scheduling-apis/#sec-controlling-tasks
const host = require("../host.js");
const { AbortController, AbortSignal } = require("../web/abort.js");
const { eventKind, fire } = require("../web/events.js");
const { expose, state } = require("../web/interfaces.js");
const { toPriority } = require("./scheduler.js");

const TaskPriorityChangeEvent = eventKind("TaskPriorityChangeEvent", { previousPriority: null });

class TaskSignal extends AbortSignal {
  /** @returns {never} */
  static any() {
    return host.refuse("`TaskSignal.any`");
  }
}
expose(TaskSignal, "priority");

class TaskController extends AbortController {
  /** @param {{ priority?: unknown }} [init] */
  constructor({ priority = "user-visible" } = {}) {
    super();
    const failure =
      "construct 'TaskController': Failed to read the 'priority' property from 'TaskControllerInit'";
    const signal = (state(this).signal = new TaskSignal());
    Object.assign(state(signal), { priority: toPriority(priority, failure), tasks: new Set() });
  }
  /** @param {unknown} value */
  setPriority(value) {
    const priority = toPriority(value, "execute 'setPriority' on 'TaskController'");
    const { signal } = state(this);
    const own = state(signal);
    if (own.isChanging) host.refuse("`setPriority` inside a `prioritychange` listener");
    const previousPriority = own.priority;
    if (priority === previousPriority) return;
    Object.assign(own, { priority, isChanging: true });
    for (const task of own.tasks) host.setPriority(task, priority);
    fire(signal, new TaskPriorityChangeEvent("prioritychange", { previousPriority }));
    own.isChanging = false;
  }
}
expose(TaskController);

module.exports = { TaskController, TaskPriorityChangeEvent, TaskSignal };
