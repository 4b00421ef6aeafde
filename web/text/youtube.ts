const ID = /^(?:https?:\/\/(?:[\w.]*youtube\.com\/(?:watch\?(?:.*&)?v=|embed\/)|youtu\.be\/))?([\w-]{11})(?:[?&#].*)?$/;

/** The id in a YouTube address, or the id itself. */
export const youTubeId = (text: string): string | undefined => ID.exec(text.trim().slice(0, 500))?.[1];
