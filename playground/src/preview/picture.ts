/** Gives every 2D sampler colored tiles as large as the preview, since an effect reads its children by the pixel. */
export function uploadPicture(gl: WebGL2RenderingContext, width: number, height: number): void {
  const paper = new OffscreenCanvas(width, height).getContext("2d");
  if (!paper) return;
  const side = Math.ceil(height / 6);
  for (let row = 0; row * side < height; row++) {
    for (let column = 0; column * side < width; column++) {
      paper.fillStyle = `hsl(${20 * column + 12 * row} 75% ${(row + column) % 2 ? 68 : 48}%)`;
      paper.fillRect(column * side, row * side, side, side);
    }
  }
  if (!gl.getParameter(gl.TEXTURE_BINDING_2D)) gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, paper.canvas);
  gl.generateMipmap(gl.TEXTURE_2D);
}
