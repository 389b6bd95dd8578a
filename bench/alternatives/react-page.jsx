import { useChat } from '@ai-sdk/react';
import { useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import '../../src/views/tokens.css';
import '../../src/views/product.css';
import '../../src/layouts/product-list/style.css';
import { Grid } from './grid.jsx';

function Chat() {
  const { messages, sendMessage } = useChat();
  useEffect(() => void sendMessage({ text: 'Desk lamps' }), [sendMessage]);
  return messages
    .flatMap(({ parts }) => parts)
    .filter(({ state }) => state === 'output-available')
    .map(({ toolCallId, output }) => <Grid key={toolCallId} card={output.client_side_data} first={6} />);
}

createRoot(document.querySelector('main')).render(<Chat />);
