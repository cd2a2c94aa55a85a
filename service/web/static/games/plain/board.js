// A package's picture is shown as it is: nothing on it moves, or can be tapped.
export const suggest = () => null;
export async function present() {}
