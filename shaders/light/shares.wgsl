// What remains of the engine's direct light, and of its reflections of the sky, at the pixel being shaded.
var<private> receiveDirectShare: f32 = 1.0;
var<private> receiveReflectionShare: f32 = 1.0;
