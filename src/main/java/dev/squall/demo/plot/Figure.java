package dev.squall.demo.plot;

import java.awt.Color;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javax.imageio.ImageIO;

/** Panels in two columns under a title. */
public record Figure(String title, List<Panel> panels) {
    private static final int COLUMNS = 2;
    private static final int WIDTH = 680;
    private static final int HEIGHT = 300;
    private static final int TITLE_HEIGHT = 44;
    private static final String FONT = "/net/sf/jasperreports/fonts/dejavu/DejaVuSans.ttf";

    public void writePng(OutputStream out) throws IOException {
        Font font = font();
        int rows = Math.ceilDiv(panels.size(), COLUMNS);
        BufferedImage image =
                new BufferedImage(COLUMNS * WIDTH, TITLE_HEIGHT + rows * HEIGHT, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        canvas.setBackground(Color.WHITE);
        canvas.clearRect(0, 0, image.getWidth(), image.getHeight());
        canvas.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        canvas.setColor(Color.BLACK);
        canvas.setFont(font.deriveFont(17f));
        canvas.drawString(title, TITLE_HEIGHT / 2, TITLE_HEIGHT * 2 / 3);
        for (int k = 0; k < panels.size(); k++) {
            Graphics2D cell =
                    (Graphics2D) canvas.create(k % COLUMNS * WIDTH, TITLE_HEIGHT + k / COLUMNS * HEIGHT, WIDTH, HEIGHT);
            panels.get(k).chart(WIDTH, HEIGHT, font.deriveFont(13f)).paint(cell, WIDTH, HEIGHT);
            cell.dispose();
        }
        canvas.dispose();
        ImageIO.write(image, "png", out);
    }

    /** Java refuses even a font of our own if the system has none, unless it is given a list of fonts, however empty. */
    private static Font font() throws IOException {
        Path noFonts = Files.createTempFile("squall-fonts", ".properties");
        try (InputStream face = Objects.requireNonNull(Figure.class.getResourceAsStream(FONT), FONT)) {
            Files.writeString(noFonts, "version=1\nsequence.allfonts=default\n");
            System.getProperties().putIfAbsent("java.awt.headless", "true");
            System.getProperties().putIfAbsent("sun.awt.fontconfig", noFonts.toString());
            return Font.createFont(Font.TRUETYPE_FONT, face);
        } catch (FontFormatException e) {
            throw new IOException("the font for plots is damaged", e);
        } finally {
            Files.delete(noFonts);
        }
    }
}
