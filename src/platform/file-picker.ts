/** Opens Foundry's file picker at `current`, and hands on the image that is chosen. */
export async function pickImage(current: string, callback: (path: string) => void): Promise<void> {
  await new foundry.applications.apps.FilePicker.implementation({ type: "image", current, callback }).browse();
}
