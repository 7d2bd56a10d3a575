//! PNG, JPEG, WebP and GIF files, told apart by their bytes.

use std::io::Cursor;

use egui::{Color32, ColorImage, Rect, Vec2};
use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage,
    codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder},
    imageops,
};
use rorocube_schemas::{Unusable, limits};

/// Pixels whose colours are multiplied by their alpha, so that clear ones add no colour to an average.
pub(super) struct Bitmap(RgbaImage);

/// The format of `bytes`, if it is one that is drawn.
pub(super) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled)
}

pub(super) fn is_animated(bytes: &[u8], format: ImageFormat) -> bool {
    let bytes = Cursor::new(bytes);
    match format {
        ImageFormat::Gif => {
            GifDecoder::new(bytes).is_ok_and(|gif| gif.into_frames().nth(1).is_some())
        }
        ImageFormat::Png => PngDecoder::new(bytes).and_then(|png| png.is_apng()).unwrap_or(false),
        ImageFormat::WebP => WebPDecoder::new(bytes).is_ok_and(|webp| webp.has_animation()),
        _ => false,
    }
}

/// Whether a JPEG file's last scan has its end mark. The decoder fills in a cut one with grey.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const SCAN: [u8; 2] = [0xFF, 0xDA];
    const END: [u8; 2] = [0xFF, 0xD9];
    // Each segment before the first scan tells its length, and may hold a thumbnail with its own end.
    let mut at = 2;
    while let Some(&[0xFF, kind, high, low]) =
        bytes.get(at..at + 4).filter(|head| head[..2] != SCAN)
    {
        at += if kind == 0xFF { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
    }
    bytes.get(at..).is_some_and(|rest| rest.windows(2).any(|pair| pair == END))
}

impl Bitmap {
    pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<Self, Unusable> {
        let name = format!("{format:?}").to_uppercase();
        let too_large = || {
            let cause = format!("a side is longer than the limit of {} px", limits::PICTURE_SIDE);
            Unusable::new(cause, "export it smaller")
        };
        let unusable = |error: ImageError| match error {
            ImageError::Limits(_) => too_large(),
            ImageError::Unsupported(_) => Unusable::new(
                format!("it is a kind of {name} that the game does not draw"),
                "export it as an 8-bit PNG",
            ),
            _ => Unusable::damaged(&name),
        };
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format)
            .into_decoder()
            .map_err(unusable)?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > limits::PICTURE_SIDE {
            return Err(too_large());
        }
        if width.min(height) == 0 || format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
            return Err(Unusable::damaged(&name));
        }
        // A camera stores its pixels as the sensor lay, and says which way is up.
        let orientation = decoder.orientation().ok();
        let mut image = DynamicImage::from_decoder(decoder).map_err(unusable)?;
        orientation.into_iter().for_each(|orientation| image.apply_orientation(orientation));
        let mut image = image.into_rgba8();
        for pixel in image.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
            let [red, green, blue, alpha] = pixel.0;
            pixel.0 = Color32::from_rgba_unmultiplied(red, green, blue, alpha).to_array();
        }
        Ok(Self(image))
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.0.width() as f32, self.0.height() as f32)
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    /// The pixels within `area`, shrunk by `scale`, since a texture's own filtering would skip some. It never enlarges.
    pub fn render(&self, area: Rect, scale: Vec2, max_side: usize) -> Option<ColorImage> {
        let (corner, end) = (area.min.round(), area.max.round().min(self.size().to_pos2()));
        let whole = Some(end - corner).filter(|size| size.min_elem() >= 1.0)?;
        let size = (whole * scale.min(Vec2::splat(1.0)))
            .round()
            .clamp(Vec2::splat(1.0), Vec2::splat(max_side as f32));
        let part = imageops::crop_imm(
            &self.0,
            corner.x as u32,
            corner.y as u32,
            whole.x as u32,
            whole.y as u32,
        );
        let image = if size == whole {
            part.to_image()
        } else {
            imageops::thumbnail(&*part, size.x as u32, size.y as u32)
        };
        Some(ColorImage::from_rgba_premultiplied([size.x as usize, size.y as usize], &image))
    }
}
